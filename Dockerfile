FROM python:3.11-slim
ENV COLLEGIA_DATA_DIR=/data PYTHONUNBUFFERED=1
# LightGBM needs OpenMP.
RUN apt-get update && apt-get install --yes --no-install-recommends libgomp1 \
    && rm -r /var/lib/apt/lists/*
WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 1000 --create-home collegia \
    && install --directory --owner collegia --mode 700 /data
USER collegia
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["collegia"]
CMD ["serve", "--host", "0.0.0.0"]
