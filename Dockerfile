FROM python:3.11-slim-bookworm AS packages
RUN python -m venv /opt/staymatch
ENV PATH=/opt/staymatch/bin:$PATH PIP_NO_CACHE_DIR=1 PIP_CONSTRAINT=/src/requirements.lock
WORKDIR /src
COPY requirements.lock .
# PyPI's torch would bring several GB of CUDA.
RUN pip install --no-deps --index-url https://download.pytorch.org/whl/cpu torch
COPY . .
RUN pip install ".[postgres]"

FROM python:3.11-slim-bookworm
COPY --from=packages /opt/staymatch /opt/staymatch
RUN useradd --create-home --uid 10001 staymatch && install --directory --owner staymatch /data
USER 10001
ENV PATH=/opt/staymatch/bin:$PATH XDG_CACHE_HOME=/home/staymatch/.cache STAYMATCH_DB=/data/staymatch.db
RUN python -m staymatch.fetch_models
ENV HF_HUB_OFFLINE=1
WORKDIR /data
VOLUME /data
EXPOSE 8000
# Process 1 ignores a SIGTERM that it has no handler for.
STOPSIGNAL SIGINT
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["staymatch"]
CMD ["serve", "--host", "0.0.0.0"]
