# Untested: this image has never been built. docs/hosting.md has the commands.
FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/barkade && /opt/barkade/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home barkade && install -d -o barkade -m 700 /data
COPY --from=build /opt/barkade /opt/barkade
ENV PATH=/opt/barkade/bin:$PATH BARKADE_DATABASE=/data/barkade.sqlite3
USER barkade
WORKDIR /data
VOLUME /data
ENTRYPOINT ["barkade"]
CMD ["run"]
