FROM python:3.11-slim-trixie AS build
WORKDIR /src
COPY pyproject.toml constraints.txt README.md ./
COPY migrations migrations
COPY service service
RUN python3 -m venv /opt/thirty-one \
    && /opt/thirty-one/bin/pip install --no-cache-dir --only-binary :all: --constraint constraints.txt . \
    && /opt/thirty-one/bin/pip uninstall --yes pip setuptools

FROM python:3.11-slim-trixie
COPY --from=build /opt/thirty-one /opt/thirty-one
ENV PATH=/opt/thirty-one/bin:$PATH PYTHONUNBUFFERED=1 PYTHONDONTWRITEBYTECODE=1
# A number, so that Kubernetes can tell that it is not root. It needs to write only to /tmp.
USER 10001:10001
EXPOSE 8031
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s \
    CMD ["python3", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1:8031'); c.request('GET', '/readyz'); raise SystemExit(c.getresponse().status != 200)"]
ENTRYPOINT ["thirty-one"]
# The default count of workers follows the host's cores, not the container's share of them.
CMD ["serve", "--host", "0.0.0.0", "--port", "8031", "--workers", "2"]
