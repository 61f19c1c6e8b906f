package dev.ferry.intake.manifests;

/** A manifest that cannot be understood. The message says why, and quotes no values. */
public final class ManifestException extends Exception {
  private static final long serialVersionUID = 1;

  public ManifestException(String message) {
    super(message);
  }
}
