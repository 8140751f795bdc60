"""The JSON files that go between campaigns."""
