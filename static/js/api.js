const reference = document.getElementById("reference");
document.documentElement.classList.toggle("dark-mode", matchMedia("(prefers-color-scheme: dark)").matches);
SwaggerUIBundle({
  domNode: reference,
  url: reference.dataset.document,
  defaultModelsExpandDepth: -1,
  deepLinking: true,
  validatorUrl: null,
  requestInterceptor(request) {
    const signedInWrite = request.method && request.method !== "GET" && !request.headers.Authorization;
    if (signedInWrite) request.headers["X-CSRFToken"] = reference.dataset.csrf;
    return request;
  },
});
