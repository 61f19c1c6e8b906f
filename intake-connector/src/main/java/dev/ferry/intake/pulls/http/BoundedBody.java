package dev.ferry.intake.pulls.http;

import static java.util.Objects.requireNonNull;

import dev.ferry.intake.pulls.extract.SourceFault;
import java.net.http.HttpResponse.BodySubscriber;
import java.net.http.HttpResponse.BodySubscribers;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Flow;
import org.jspecify.annotations.Nullable;

/** Collects a response's body, and hangs up once it is too large for a page. */
final class BoundedBody implements BodySubscriber<byte[]> {
  static final int MAX_BYTES = 64 << 20;

  private final BodySubscriber<byte[]> body = BodySubscribers.ofByteArray();
  private Flow.@Nullable Subscription subscription;
  private long size;

  static SourceFault tooLarge() {
    return new SourceFault("is larger than " + (MAX_BYTES >> 20) + " MiB; ask for smaller pages");
  }

  @Override
  public void onSubscribe(Flow.Subscription subscription) {
    this.subscription = subscription;
    body.onSubscribe(subscription);
  }

  @Override
  public void onNext(List<ByteBuffer> buffers) {
    for (ByteBuffer buffer : buffers) {
      size += buffer.remaining();
    }
    if (size <= MAX_BYTES) {
      body.onNext(buffers);
    } else {
      body.onError(tooLarge());
      requireNonNull(subscription).cancel();
    }
  }

  @Override
  public void onError(Throwable failure) {
    body.onError(failure);
  }

  @Override
  public void onComplete() {
    body.onComplete();
  }

  @Override
  public CompletionStage<byte[]> getBody() {
    return body.getBody();
  }
}
