from django.db import transaction
from django.utils import timezone

from portal.base.jobs import app, enqueue, periodic
from portal.intake.models import KEPT_FOR, Upload
from portal.intake.uploads.running import advance
from portal.intake.uploads.staging import discard


@app.task
def run_upload(upload_id: int) -> None:
    advance(upload_id)


@transaction.atomic
def start(upload: Upload, state: Upload.State, **changes: object) -> None:
    """Have a worker preview or import it, unless it has moved on since it was read."""
    unmoved = Upload.objects.filter(pk=upload.pk, state=upload.state)
    if unmoved.update(state=state, attempts=0, share_done=0, result={}, **changes):
        enqueue(run_upload, upload.pk)


@periodic(60)
def tend_uploads() -> None:
    """Delete old uploads, and take up the jobs that a broker lost or a killed worker left."""
    for upload in Upload.objects.filter(made__lt=timezone.now() - KEPT_FOR).exclude(state__in=Upload.BUSY):
        discard(upload)
    for pk in Upload.objects.filter(state__in=Upload.BUSY).values_list("pk", flat=True):
        enqueue(run_upload, pk)
