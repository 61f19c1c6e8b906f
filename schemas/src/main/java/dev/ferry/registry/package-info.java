/** Schema registries that speak Confluent's REST API, and its wire format. */
@NullMarked
package dev.ferry.registry;

import org.jspecify.annotations.NullMarked;
