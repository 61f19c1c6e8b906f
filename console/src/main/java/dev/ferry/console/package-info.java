/** The HTTP server of a Ferry process: its guard, its health check and the routes it is given. */
@NullMarked
package dev.ferry.console;

import org.jspecify.annotations.NullMarked;
