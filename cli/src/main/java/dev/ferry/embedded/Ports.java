package dev.ferry.embedded;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.OptionalInt;

/** Finds free ports on the loopback address. */
public final class Ports {
  private Ports() {}

  public static int any() {
    return bind(0).orElseThrow();
  }

  /** The usual port if it is free, and else any. */
  public static int preferring(int usual) {
    return bind(usual).orElseGet(Ports::any);
  }

  public static boolean isFree(int port) {
    return bind(port).isPresent();
  }

  static int anyBut(int taken) {
    int port = any();
    return port == taken ? anyBut(taken) : port;
  }

  private static OptionalInt bind(int port) {
    try (ServerSocket socket = new ServerSocket(port, 1, InetAddress.getLoopbackAddress())) {
      return OptionalInt.of(socket.getLocalPort());
    } catch (IOException _) {
      return OptionalInt.empty();
    }
  }
}
