"""The repository: papers, people, and how records get in and out."""
