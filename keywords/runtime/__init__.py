"""What long-running work needs in every package: batches, hashes and progress reports."""
