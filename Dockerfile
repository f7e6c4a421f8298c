# Purport for Home Assistant, on amd64 and aarch64: see docs/home-assistant.md.
# The Supervisor sets BUILD_ARCH, and so gets the add-on.
ARG BUILD_ARCH

FROM debian:bookworm-slim AS server
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3-venv \
    && rm -rf /var/lib/apt/lists/*
COPY pyproject.toml requirements.lock README.md LICENSE /source/
COPY src /source/src
RUN python3 -m venv /opt/purport \
    && /opt/purport/bin/pip install --no-cache-dir --constraint /source/requirements.lock "/source[serve]"
RUN useradd --uid 10300 --no-create-home --home-dir /data/cache purport \
    && mkdir -p /data/cache \
    && chown purport: /data/cache
COPY addon /opt/addon
ENV PATH=/opt/purport/bin:$PATH PURPORT_CACHE=/data/cache HF_HOME=/data/cache/huggingface
VOLUME /data
EXPOSE 10300
USER purport
HEALTHCHECK --start-period=10m CMD ["python", "/opt/addon/health.py"]
ENTRYPOINT ["purport", "serve", "home-assistant", "--host", "0.0.0.0", "--wyoming", "10300"]

FROM server AS server-addon
ARG BUILD_ARCH BUILD_VERSION
LABEL io.hass.type="app" io.hass.arch="$BUILD_ARCH" io.hass.version="$BUILD_VERSION"
# Only root may read the add-on's options. The script then becomes the user purport.
USER root
ENTRYPOINT ["python", "/opt/addon/start.py"]

FROM server${BUILD_ARCH:+-addon}
