"""The sample clip of the README, and the means to compose others for the tests."""
