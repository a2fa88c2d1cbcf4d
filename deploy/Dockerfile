# From the repository's root: docker build -f deploy/Dockerfile -t mus .

FROM python:3.13-slim-trixie AS build
WORKDIR /source
COPY deploy/requirements.txt .
RUN python -m venv /opt/mus \
    && /opt/mus/bin/pip install --no-cache-dir --require-hashes -r requirements.txt
COPY pyproject.toml README.md ./
COPY services services
COPY workers workers
COPY schemas schemas
RUN /opt/mus/bin/pip install --no-cache-dir --no-deps .

FROM python:3.13-slim-trixie
# pg_dump and pg_restore, of the version that compose.yaml runs.
RUN apt-get update \
    && apt-get install -y --no-install-recommends postgresql-client-17 \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /var/lib/mus mus
COPY --from=build /opt/mus /opt/mus
ENV PATH=/opt/mus/bin:$PATH MUS_DATA=/var/lib/mus MUS_HOST=0.0.0.0 PYTHONUNBUFFERED=1
USER 10001
EXPOSE 8000
ENTRYPOINT ["mus"]
CMD ["api"]
