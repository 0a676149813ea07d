FROM python:3.12-slim

ENV NUMBA_CACHE_DIR=/home/tourscape/kernels \
    PYTHONUNBUFFERED=1 \
    TOURSCAPE_CONTAINER=1

RUN useradd --create-home --uid 1000 tourscape

COPY pyproject.toml constraints.txt README.md LICENSE /source/
COPY solvers /source/solvers
COPY app /source/app
RUN pip install --no-cache-dir --constraint /source/constraints.txt /source && rm -r /source

# numba reads only a cache that it can also write, so the user who serves is the user who compiles.
USER 1000
WORKDIR /home/tourscape
RUN tourscape compile

EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
    CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/healthz', timeout=4)"]
CMD ["tourscape", "serve", "--host", "0.0.0.0", "--no-browser"]
