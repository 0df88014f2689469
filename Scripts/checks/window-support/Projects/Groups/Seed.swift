import Foundation

public enum Seed {
  public static func names(in bundle: Bundle = .main) -> [String] {
    let file = bundle.url(forResource: "seeds", withExtension: "json")!
    return try! JSONDecoder().decode([String].self, from: Data(contentsOf: file))
      .filter { $0.contains(/^[A-Z]/) }
  }
}
