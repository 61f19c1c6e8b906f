package dev.ferry.console;

import io.javalin.config.JavalinConfig;

/** A group of endpoints. The server's guard stands before all of them. */
@FunctionalInterface
public interface Routes {
  void addTo(JavalinConfig server);
}
