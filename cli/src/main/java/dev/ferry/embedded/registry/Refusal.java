package dev.ferry.embedded.registry;

/** A request that the registry turns down, with the error code of Confluent's API. */
final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1;

  enum Reason {
    NO_SUCH_ROUTE(404, 404),
    NO_SUCH_SUBJECT(404, 40401),
    NO_SUCH_VERSION(404, 40402),
    NO_SUCH_SCHEMA(404, 40403),
    SUBJECT_ALREADY_DELETED(404, 40404),
    SUBJECT_NOT_YET_DELETED(404, 40405),
    VERSION_ALREADY_DELETED(404, 40406),
    VERSION_NOT_YET_DELETED(404, 40407),
    NO_SUBJECT_LEVEL(404, 40408),
    INCOMPATIBLE(409, 409),
    BAD_BODY(400, 400),
    BAD_SCHEMA(422, 42201),
    BAD_VERSION(422, 42202),
    BAD_LEVEL(422, 42203),
    BAD_SUBJECT(422, 42208),
    TOO_LARGE(422, 42209),
    STORE_FAILED(500, 50001);

    final int status;
    final int code;

    Reason(int status, int code) {
      this.status = status;
      this.code = code;
    }

    Refusal because(String message) {
      return new Refusal(this, message);
    }
  }

  private final Reason reason;

  private Refusal(Reason reason, String message) {
    super(message);
    this.reason = reason;
  }

  Reason reason() {
    return reason;
  }
}
