# From the project's folder: docker build --file deploy/Dockerfile --tag streamproc:local .
FROM python:3.13-slim-bookworm

RUN --mount=type=bind,target=/source \
    python -m venv /opt/streamproc \
    && /opt/streamproc/bin/pip install --no-cache-dir --constraint /source/requirements.lock /source

COPY --chmod=644 deploy/healthcheck.py /opt/

# A new volume takes the owner and the mode of the folder that it is mounted on.
ARG USER_ID=1000
RUN useradd --uid "$USER_ID" --no-log-init --home-dir /tmp --shell /usr/sbin/nologin streamproc \
    && install -d -o streamproc -m 700 /var/lib/streamproc /var/cache/streamproc /var/cache/streamproc/models

# The models are downloaded on first use, into /var/cache/streamproc/models.
# SQLite's temporary files can be as large as the library, so they go on its disk.
ENV PATH=/opt/streamproc/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    XDG_CACHE_HOME=/var/cache \
    STREAMPROC_DATA=/var/lib/streamproc \
    SQLITE_TMPDIR=/var/lib/streamproc

USER $USER_ID
CMD ["streamproc", "--help"]
