FROM python:3.11-slim
ENV PYTHONUNBUFFERED=1 GROUNDSWELL_DATA_DIR=/data
RUN useradd --system --create-home groundswell && install -d -o groundswell -m 700 /data
COPY pyproject.toml constraints.txt README.md /src/
COPY detection /src/detection
COPY portal /src/portal
COPY static /src/static
COPY templates /src/templates
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src
USER groundswell
WORKDIR /data
EXPOSE 8000
CMD ["groundswell", "serve", "--host", "0.0.0.0", "--port", "8000"]
