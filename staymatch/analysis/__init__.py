"""The model report, the owner's summary and the classifier lab."""
