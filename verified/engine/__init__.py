"""The fast searches. Nothing here is trusted: each leaves a proof for the checker."""
