"""Where reviews come from: files and their columns, Kaggle, and the sample."""
