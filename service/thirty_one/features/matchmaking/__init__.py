"""Quick match: an account asks for a game with a ticket, and a background job seats like with like.

`tickets` has the requests, `grouping` decides who plays whom, and `matching` is the job.
"""
