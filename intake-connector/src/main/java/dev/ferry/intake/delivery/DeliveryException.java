package dev.ferry.intake.delivery;

/** The request is wrong, such as a path that does not exist. A wrong file is a diagnostic. */
public final class DeliveryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  DeliveryException(String message) {
    super(message);
  }
}
