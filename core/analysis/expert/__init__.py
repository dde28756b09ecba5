"""The expert rules. What they look for is data, in resources/expert_rules.toml."""
