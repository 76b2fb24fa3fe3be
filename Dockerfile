FROM python:3.13-slim

ARG EXTRAS=""

# llama.cpp, which runs the embedded chat model, needs OpenMP. OCR needs Tesseract for Vietnamese.
# The fonts draw the labels of charts in exported files.
RUN case "$EXTRAS" in *ocr*) tesseract="tesseract-ocr tesseract-ocr-vie" ;; esac \
    && apt-get update && apt-get install -y --no-install-recommends libgomp1 fonts-dejavu-core fonts-wqy-microhei $tesseract \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN pip install --no-cache-dir "/source${EXTRAS:+[$EXTRAS]}" && rm -r /source

RUN useradd --uid 10001 --create-home deskhand && install -d -o deskhand /data /team
USER 10001
ENV DESKHAND_HOME=/data XDG_CACHE_HOME=/data/cache SERVER_HOST=0.0.0.0 SERVER_PORT=8001
VOLUME /data
WORKDIR /team
EXPOSE 8001

# The first start may download and convert the embedded model.
HEALTHCHECK --interval=10s --timeout=5s --start-period=20m \
    CMD ["python", "-c", "import os, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['SERVER_PORT'])); c.request('GET', '/ready'); exit(c.getresponse().status != 200)"]

ENTRYPOINT ["deskhand"]
CMD ["serve"]
