import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;

/** A student's BOARDCOVER, which makes much garbage. Given any argument, it keeps that. */
public class BoardCover {
  static final int[][] SHAPES = {{1, 0, 0, 1}, {0, 1, 1, 1}, {1, 0, 1, 1}, {1, 0, 1, -1}};
  static final List<int[]> notes = new ArrayList<>();

  static boolean take(char[][] board, int row, int col) {
    if (row >= board.length || col < 0 || col >= board[0].length || board[row][col] != '.') return false;
    board[row][col] = '#';
    return true;
  }

  static long count(char[][] board) {
    for (int row = 0; row < board.length; row++)
      for (int col = 0; col < board[0].length; col++) {
        if (board[row][col] != '.') continue;
        long ways = 0;
        for (int[] shape : SHAPES) {
          char[][] next = board.clone();
          for (int i = 0; i < next.length; i++) next[i] = board[i].clone();
          if (take(next, row, col) && take(next, row + shape[0], col + shape[1])
              && take(next, row + shape[2], col + shape[3])) ways += count(next);
        }
        return ways;
      }
    return 1;
  }

  public static void main(String[] arguments) {
    for (int i = 0; i < 100000; i++) {
      if (arguments.length == 0) notes.clear();
      notes.add(new int[1000]);
    }
    Scanner in = new Scanner(System.in);
    for (int cases = in.nextInt(); cases > 0; cases--) {
      char[][] board = new char[in.nextInt()][];
      in.nextInt();
      for (int row = 0; row < board.length; row++) board[row] = in.next().toCharArray();
      System.out.println(count(board));
    }
  }
}
