"""The settings of the sign-in providers. Each has up to four variables, which share its name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, ValidationError, fields

from thirty_one.infra.setting_values import read_items, read_provider_url

VARIABLE = re.compile(
    r"THIRTY_ONE_OIDC_(?:([A-Z0-9]+(?:_[A-Z0-9]+)*?)_)?(ISSUER|AUDIENCE|JWKS_URL|CLIENT_ID)"
)

_GOOGLE = "https://accounts.google.com"


@dataclass(frozen=True)
class Provider:
    name: str
    issuer: str
    audience: tuple[str, ...]
    jwks_url: str | None = None
    client_id: str | None = None

    @property
    def key_source(self) -> str:
        return self.jwks_url or self.issuer

    def is_named_by(self, iss: object) -> bool:
        """Google writes its issuer in two ways."""
        return iss == self.issuer or (self.issuer == _GOOGLE and iss == _GOOGLE.removeprefix("https://"))


def _read_issuer(text: str) -> str:
    if re.search("[,?#]|/.well-known/", text):
        raise ValidationError("must be one address, exactly the `iss` of the provider's tokens")
    if re.search(r"[{}<>]|//login\.microsoftonline\.com/(common|organizations|consumers)\b", text):
        raise ValidationError("must be the `iss` of real tokens, with your own tenant's id and no template")
    return read_provider_url(text)


def _read_audience(text: str) -> tuple[str, ...]:
    if re.search(r"""["';]|^\[""", text):
        raise ValidationError("must be client ids between commas, with no quotes, brackets or semicolons")
    return read_items(text)


def _read_client_id(text: str) -> str:
    if len(_read_audience(text)) > 1:
        raise ValidationError("must be one client id")
    return text


class _ProviderSchema(Schema):
    issuer = fields.Function(deserialize=_read_issuer)
    audience = fields.Function(deserialize=_read_audience)
    jwks_url = fields.Function(deserialize=read_provider_url)
    client_id = fields.Function(deserialize=_read_client_id)


def read_providers(environ: Mapping[str, str]) -> tuple[Provider, ...]:
    """In the order of their names. Raises ValidationError, with its message under the variable's name."""
    given: dict[str, dict[str, str]] = {}
    for variable, text in sorted(environ.items()):
        if match := VARIABLE.fullmatch(variable):
            given.setdefault(match[1] or "", {})[match[2].lower()] = text
    providers: list[Provider] = []
    for name, texts in given.items():
        new = _read_provider(name, texts)
        for other in providers:
            if other.name == new.name:
                raise _wrong(name, "issuer", "names `default`, and so do the variables without a name")
            if other.issuer == new.issuer:
                why = f"is the issuer of `{other.name}` too. Make them one provider, with both audiences"
                raise _wrong(name, "issuer", why)
        providers.append(new)
    return tuple(sorted(providers, key=lambda each: each.name))


def _read_provider(name: str, texts: dict[str, str]) -> Provider:
    try:
        parts: dict[str, Any] = _ProviderSchema().load(texts)
    except ValidationError as error:
        part, messages = next(iter(error.messages_dict.items()))
        raise _wrong(name, part, messages[0]) from None
    for needed in ("issuer", "audience"):
        if needed not in parts:
            raise _wrong(name, next(iter(parts)), f"needs {_variable(name, needed)} to be set too")
    if "client_id" in parts:  # the browser's ID tokens have it as their audience
        parts["audience"] = tuple(dict.fromkeys((*parts["audience"], parts["client_id"])))
    return Provider(name.lower() or "default", **parts)


def variables_like(variable: str) -> list[str]:
    """The providers' variables that it may be a misspelling of."""
    words = variable.split("_")
    names = ["_".join(words[3:end]) for end in range(3, max(4, len(words)))]
    return [_variable(name, part) for name in names for part in _ProviderSchema().fields]


def _variable(name: str, part: str) -> str:
    return "_".join(filter(None, ("THIRTY_ONE_OIDC", name, part))).upper()


def _wrong(name: str, part: str, message: str) -> ValidationError:
    return ValidationError({_variable(name, part): [message]})
