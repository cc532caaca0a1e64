"""The report of `balance`: as text, a CSV table or a page, and a failed game as a scenario."""
