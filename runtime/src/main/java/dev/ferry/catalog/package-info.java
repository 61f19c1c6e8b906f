/** What is deployed on a cluster: its topics and its feeds. */
@NullMarked
package dev.ferry.catalog;

import org.jspecify.annotations.NullMarked;
