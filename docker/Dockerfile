# Two images: `howcome` for the gateway, the action server and the worker, and `rasa`.

FROM python:3.11-slim-bookworm AS base
RUN useradd --create-home --uid 10001 howcome \
    && install --directory --owner howcome /data /cache /opt/cache
# PyPI's torch for Linux would bring several GB of CUDA.
ARG TORCH=torch==2.13.0+cpu
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
RUN pip install --no-cache-dir --no-deps --index-url "$TORCH_INDEX" "$TORCH"
COPY . /source
# The lock file pins the versions; of its packages only those that the product needs are installed.
RUN pip install --no-cache-dir "$(grep -o '^uv==[^ ]*' /source/requirements.lock)" \
    && uv pip install --system --no-cache --compile-bytecode \
        --constraints /source/requirements.lock "/source[deep,postgres]" "$TORCH" \
    && rm -r /source
USER howcome
WORKDIR /data
ENV HOWCOME_HOME=/data

FROM base AS rasa
ENV HOWCOME_CACHE=/opt/cache
RUN UV_NO_CACHE=1 howcome prepare
CMD ["howcome", "rasa", "--host=0.0.0.0"]

FROM base AS howcome
COPY --from=rasa /opt/cache/all-MiniLM-L6-v2 /opt/sentence-model
COPY --from=rasa /opt/cache/cross-encoders /opt/cross-encoders
ENV HOWCOME_CACHE=/cache \
    HOWCOME_CROSS_ENCODERS=/opt/cross-encoders \
    HOWCOME_EMBEDDINGS=/opt/sentence-model \
    NUMBA_CACHE_DIR=/cache/numba
CMD ["howcome", "serve", "--host=0.0.0.0"]
