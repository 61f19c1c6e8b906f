package dev.ferry.intake.delivery;

import static java.util.Objects.requireNonNull;

import dev.ferry.intake.manifests.Checksum.Algorithm;
import java.io.IOException;
import java.io.InputStream;
import java.security.MessageDigest;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a delivery's files on a thread of its own, so that only those who need the hashes wait for
 * them.
 */
final class Fingerprints implements AutoCloseable {
  private static final int BUFFER_BYTES = 128 << 10;

  /**
   * One file's hashes in hexadecimal, of as much as could be read.
   *
   * @param crc32c lets a second pass show that it saw the same bytes, at a fraction of the cost
   */
  record Fingerprint(Map<Algorithm, String> hashes, long crc32c, @Nullable IOException failure) {
    String hash(Algorithm algorithm) {
      return requireNonNull(hashes.get(algorithm));
    }
  }

  private final CompletableFuture<Map<DeliveredFile, Fingerprint>> done;
  private volatile boolean closed;

  Fingerprints(Map<DeliveredFile, Set<Algorithm>> wanted) {
    done = CompletableFuture.supplyAsync(() -> hashAll(wanted), Fingerprints::startThread);
  }

  /** Waits for the hashing to end. */
  Fingerprint of(DeliveredFile file) {
    return requireNonNull(done.join().get(file));
  }

  private Map<DeliveredFile, Fingerprint> hashAll(Map<DeliveredFile, Set<Algorithm>> wanted) {
    byte[] buffer = new byte[BUFFER_BYTES];
    Map<DeliveredFile, Fingerprint> all = new HashMap<>();
    wanted.forEach((file, algorithms) -> all.put(file, hash(file, algorithms, buffer)));
    return all;
  }

  private Fingerprint hash(DeliveredFile file, Set<Algorithm> algorithms, byte[] buffer) {
    Map<Algorithm, MessageDigest> digests = new EnumMap<>(Algorithm.class);
    algorithms.forEach(algorithm -> digests.put(algorithm, algorithm.newDigest()));
    CRC32C crc = new CRC32C();
    IOException failure = null;
    try (InputStream in = file.open()) {
      // A file that keeps growing must not keep this going.
      long left = file.size();
      for (int read; !closed && left >= 0 && (read = in.read(buffer)) >= 0; left -= read) {
        crc.update(buffer, 0, read);
        for (MessageDigest digest : digests.values()) {
          digest.update(buffer, 0, read);
        }
      }
    } catch (IOException e) {
      failure = e;
    }
    Map<Algorithm, String> hashes = new EnumMap<>(Algorithm.class);
    digests.forEach(
        (algorithm, digest) -> hashes.put(algorithm, HexFormat.of().formatHex(digest.digest())));
    return new Fingerprint(hashes, crc.getValue(), failure);
  }

  private static void startThread(Runnable work) {
    Thread.ofPlatform().daemon().name("ferry-hashing").start(work);
  }

  @Override
  public void close() {
    closed = true;
  }
}
