package dev.ferry.intake.manifests;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A file's hash, in lower-case hexadecimal. */
public record Checksum(Algorithm algorithm, String hex) {

  /** The hashes that suppliers use. */
  public enum Algorithm {
    MD5("MD5", 32),
    SHA1("SHA-1", 40),
    SHA224("SHA-224", 56),
    SHA256("SHA-256", 64),
    SHA384("SHA-384", 96),
    SHA512("SHA-512", 128);

    /** A regular expression for any algorithm's name as it appears in the names of files. */
    static final String ANY = Stream.of(values()).map(String::valueOf).collect(joining("|"));

    private final String standardName;
    private final int digits;

    Algorithm(String standardName, int digits) {
      this.standardName = standardName;
      this.digits = digits;
    }

    /** Understands {@code sha256}, {@code SHA-256} and OpenSSL's {@code SHA2-256}. */
    static Optional<Algorithm> named(String name) {
      String plain = name.toUpperCase(Locale.ROOT).replace("SHA2-", "SHA").replace("-", "");
      return Stream.of(values()).filter(known -> known.name().equals(plain)).findFirst();
    }

    static Optional<Algorithm> withDigits(int digits) {
      return Stream.of(values()).filter(known -> known.digits == digits).findFirst();
    }

    public MessageDigest newDigest() {
      try {
        return MessageDigest.getInstance(standardName);
      } catch (NoSuchAlgorithmException e) {
        throw new IllegalStateException(e);
      }
    }

    /** The hash of a text's UTF-8 bytes, in hexadecimal. */
    public String hash(String text) {
      return HexFormat.of().formatHex(newDigest().digest(text.getBytes(UTF_8)));
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  static Checksum of(Algorithm algorithm, String hex, String place) throws ManifestException {
    if (hex.length() != algorithm.digits || !hex.chars().allMatch(HexFormat::isHexDigit)) {
      throw new ManifestException(
          place + ": expected the " + algorithm.digits + " hexadecimal digits of " + algorithm);
    }
    return new Checksum(algorithm, hex.toLowerCase(Locale.ROOT));
  }

  static Checksum of(String algorithm, String hex, String place) throws ManifestException {
    Optional<Algorithm> known = Algorithm.named(algorithm);
    if (known.isEmpty()) {
      throw new ManifestException(place + ": expected one of " + List.of(Algorithm.values()));
    }
    return of(known.get(), hex, place);
  }

  @Override
  public String toString() {
    return algorithm + ":" + hex;
  }
}
