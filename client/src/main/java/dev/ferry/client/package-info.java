/**
 * What programs import to work with a pipeline: {@code FeedProducer} sends runs, {@link
 * dev.ferry.client.RunReader} reads accepted ones whole and in order, and {@code RejectionReader}
 * follows rejections and alerts.
 */
@NullMarked
package dev.ferry.client;

import org.jspecify.annotations.NullMarked;
