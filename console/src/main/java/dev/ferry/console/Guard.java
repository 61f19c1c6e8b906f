package dev.ferry.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.javalin.config.JavalinConfig;
import io.javalin.http.Context;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.HandlerType;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Decides who may make a request. With a token, those who carry it; with none, programs on this
 * machine. Never another site's page, which a browser would lend its place and its password.
 */
final class Guard implements Routes {
  private static final Pattern LOOPBACK =
      Pattern.compile("localhost|127(\\.\\d{1,3}){3}|::1|\\[::1]", Pattern.CASE_INSENSITIVE);
  private static final String CONTENT_POLICY =
      "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'";

  private final @Nullable String token;

  Guard(@Nullable String token) {
    this.token = token;
  }

  /** Judged by spelling: a name that only resolves to this machine may belong to anybody. */
  static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host).matches();
  }

  @Override
  public void addTo(JavalinConfig server) {
    server.routes.before(this::check);
  }

  /** Whether the request carries the token, or none is needed. */
  boolean trusts(Context request) {
    return token == null
        || MessageDigest.isEqual(offeredToken(request).getBytes(UTF_8), token.getBytes(UTF_8));
  }

  private void check(Context request) {
    request.header("Content-Security-Policy", CONTENT_POLICY);
    request.header("X-Content-Type-Options", "nosniff");
    if (token == null && !isLoopback(request.req().getServerName())) {
      throw new ForbiddenResponse(
          "With no token set, Ferry answers only to localhost. Set FERRY_TOKEN to use other names.");
    }
    if (isFromAnotherSite(request) && !followsALink(request)) {
      throw new ForbiddenResponse("Requests from another site's page are refused.");
    }
    if (!request.path().equals(HealthRoutes.PATH) && !trusts(request)) {
      request.header("WWW-Authenticate", "Basic realm=\"Ferry\", charset=\"UTF-8\"");
      throw new UnauthorizedResponse(
          "Send Ferry's token as a bearer token, or as the password under any user name.");
    }
  }

  private static boolean isFromAnotherSite(Context request) {
    String site = request.header("Sec-Fetch-Site");
    if (site != null) {
      return !site.equals("same-origin") && !site.equals("none");
    }
    // Over plain HTTP, browsers send only Origin.
    String origin = request.header("Origin");
    return origin != null
        && !origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.host());
  }

  /** Such as one in an alert. It changes nothing, and the other site cannot read the page. */
  private static boolean followsALink(Context request) {
    return request.method().equals(HandlerType.GET)
        && "document".equals(request.header("Sec-Fetch-Dest"));
  }

  private static String offeredToken(Context request) {
    String[] words = requireNonNullElse(request.header("Authorization"), "").split(" +", 2);
    if (words.length < 2) {
      return "";
    }
    return switch (words[0].toLowerCase(Locale.ROOT)) {
      case "bearer" -> words[1];
      case "basic" -> password(words[1]);
      default -> "";
    };
  }

  private static String password(String credentials) {
    try {
      String userAndPassword = new String(Base64.getDecoder().decode(credentials), UTF_8);
      return userAndPassword.substring(userAndPassword.indexOf(':') + 1);
    } catch (IllegalArgumentException _) {
      return "";
    }
  }
}
