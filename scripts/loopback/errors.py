"""Discord's errors, with the statuses and codes of its documentation."""

from enum import Enum

from scripts.loopback.payloads import Json


class Error(Enum):
    UNAUTHORIZED = 401, 0, "401: Unauthorized"
    SERVICE_UNAVAILABLE = 503, 0, "503: Service Unavailable"
    UNKNOWN_CHANNEL = 404, 10003, "Unknown Channel"
    UNKNOWN_GUILD = 404, 10004, "Unknown Guild"
    UNKNOWN_MEMBER = 404, 10007, "Unknown Member"
    UNKNOWN_MESSAGE = 404, 10008, "Unknown Message"
    UNKNOWN_ROLE = 404, 10011, "Unknown Role"
    UNKNOWN_WEBHOOK = 404, 10015, "Unknown Webhook"
    UNKNOWN_INTERACTION = 404, 10062, "Unknown interaction"
    UNKNOWN_COMMAND = 404, 10063, "Unknown application command"
    TOO_MANY_PINS = 400, 30003, "Maximum number of pins reached (250)"
    TOO_MANY_ROLES = 400, 30005, "Maximum number of guild roles reached (250)"
    TOO_MANY_CHANNELS = 400, 30013, "Maximum number of guild channels reached (500)"
    TOO_LARGE = 413, 40005, "Request entity too large"
    ALREADY_ACKNOWLEDGED = 400, 40060, "Interaction has already been acknowledged."
    MISSING_ACCESS = 403, 50001, "Missing Access"
    NOT_ITS_AUTHOR = 403, 50005, "Cannot edit a message authored by another user"
    EMPTY_MESSAGE = 400, 50006, "Cannot send an empty message"
    MISSING_PERMISSIONS = 403, 50013, "Missing Permissions"
    INVALID_FORM = 400, 50035, "Invalid Form Body"
    TWO_FACTOR_REQUIRED = 403, 60003, "Two factor is required for this operation"


class ErrorResponse(Exception):
    """Raised by a route, and sent to the bot as Discord would send it."""

    def __init__(self, error: Error, detail: str = "") -> None:
        self.status, code, message = error.value
        super().__init__(f"{code} {message} {detail}".strip())
        self.body: Json = {"code": code, "message": message}
        if detail:
            self.body["errors"] = {"body": {"_errors": [{"code": "INVALID", "message": detail}]}}


class NotOffered(Exception):
    """A person tried what Discord's app would not let them do."""
