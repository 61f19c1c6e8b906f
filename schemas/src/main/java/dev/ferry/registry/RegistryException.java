package dev.ferry.registry;

import org.jspecify.annotations.Nullable;

/** A registry refused a request or could not be reached. */
public final class RegistryException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** The status of a request that got no answer. */
  public static final int UNREACHABLE = 0;

  /** The status with which a registry refuses an incompatible schema. */
  public static final int INCOMPATIBLE = 409;

  private final int status;

  public RegistryException(int status, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.status = status;
  }

  /** The HTTP status, or {@link #UNREACHABLE}. */
  public int status() {
    return status;
  }
}
