"""The ways in which the webhooks' receiver is unwell, each for the length of a `with`."""

from contextlib import contextmanager


@contextmanager
def is_well(receiver):
    yield


@contextmanager
def hangs(receiver):
    receiver.status = None
    try:
        yield
    finally:
        receiver.stop()  # which cuts off the requests that hang
        receiver.status = 204
        receiver.start()


@contextmanager
def refuses_connections(receiver):
    receiver.stop()
    try:
        yield
    finally:
        receiver.start()


@contextmanager
def answers_500(receiver):
    receiver.status = 500
    try:
        yield
    finally:
        receiver.status = 204
