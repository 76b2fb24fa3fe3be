"""A service whose own permissions are not mirrored is open to all only if the team file says `everyone`."""

import pytest

from deskhand.knowledge.sources.confluence import Confluence
from deskhand.knowledge.sources.sharepoint import SharePoint

SOURCES = {
    Confluence: {"confluence": "https://wiki.example.com", "spaces": ["HR"], "token": "t"},
    SharePoint: {
        "sharepoint": "https://example.sharepoint.com/sites/hr",
        "tenant_id": "t",
        "client_id": "c",
        "client_secret": "s",
    },
}


@pytest.mark.parametrize("kind", SOURCES)
def test_an_empty_list_of_groups_opens_nothing(kind):
    for keys in {}, {"groups": []}:
        with pytest.raises(ValueError, match="`groups: everyone` opens it to all"):
            kind.model_validate(SOURCES[kind] | keys)
    assert kind.model_validate(SOURCES[kind] | {"groups": "everyone"}).groups == []
    assert kind.model_validate(SOURCES[kind] | {"groups": "hr"}).groups == ["hr"]
