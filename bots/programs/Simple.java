// SLOP's simple strategy: toggle unless the next seat has more paths down than up within reach.
import java.util.*;
import java.util.regex.Pattern;

public class Simple {
  /** The numbers in one field. Java has no JSON parser of its own; a bigger bot should add one. */
  static int[] numbers(String line, String key) {
    var field = Pattern.compile('"' + key + "\":(\\{[^}]*|[^\"]*)").matcher(line).results().findFirst().get();
    return Pattern.compile("\\d+").matcher(field.group(1)).results().mapToInt(n -> Integer.parseInt(n.group())).toArray();
  }

  public static void main(String[] args) {
    for (var input = new Scanner(System.in); input.hasNextLine(); ) {
      var line = input.nextLine();
      if (!line.contains("\"type\":\"decide\"")) continue;
      int[] positions = numbers(line, "positions"), ends = numbers(line, "board");
      int rival = positions[(numbers(line, "seat")[0] + 1) % positions.length], dice = numbers(line, "dice")[0];
      int start = line.contains("\"reversed\":true") ? 1 : 0, lead = 0;
      var seen = new HashSet<Integer>(); // Of two paths from one square, the first counts.
      for (int i = 0; i < ends.length; i += 2) {
        int at = ends[i + start];
        if (seen.add(at) && at >= rival + dice && at <= Math.min(rival + 6 * dice, 99))
          lead += Integer.signum(ends[i + 1 - start] - at);
      }
      System.out.println(lead >= 0 ? "{\"action\":\"toggle\"}" : "{\"action\":\"keep\"}");
    }
  }
}
