package dev.ferry.embedded.registry;

import org.jspecify.annotations.Nullable;

/** The answer to a request, which holds once the change, if there is one, has been applied. */
record Decision<T>(T answer, @Nullable Change change) {}
