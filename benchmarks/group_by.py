"""The peer of `logs`: DuckDB adds up the raw token logs by caller. It reads no session.

Usage: python group_by.py FOLDER
"""

import json
import sys

import duckdb

_QUERY = """
    SELECT purpose, agent_name, count(*), sum(input_tokens), sum(output_tokens),
        sum(cache_read_tokens), sum(cache_write_tokens), sum(ai_credits_this_response)
    FROM read_ndjson(?, columns = {
        purpose: 'VARCHAR', agent_name: 'VARCHAR', input_tokens: 'BIGINT', output_tokens: 'BIGINT',
        cache_read_tokens: 'BIGINT', cache_write_tokens: 'BIGINT',
        ai_credits_this_response: 'DOUBLE'
    })
    GROUP BY ALL
"""

if __name__ == "__main__":
    pattern = f"{sys.argv[1]}/*/sandbox/firewall/logs/api-proxy-logs/token-usage.jsonl"
    print(json.dumps(duckdb.execute(_QUERY, [pattern]).fetchall()))
