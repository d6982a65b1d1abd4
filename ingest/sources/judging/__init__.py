"""Which column has which job: one judge a job, from headings and from what the columns hold."""
