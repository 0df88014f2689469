import SwiftData

// expected-error@+2:8 {{'@Model' needs a class}}
// expected-note@+1 {{Use 'class'}} {{8-14=class}}
@Model struct Value {}

// expected-error@+1:20 {{a model cannot be generic}}
@Model class Holder<Content> {
  init() {}
}

// expected-error@+2:14 {{'@Model' needs an initialiser in the class}}
// expected-note@+1 {{Add an initialiser}}
@Model class Bare {
  var count = 0
}

@Model final class Members {
  // expected-error@+2:12 {{a lazy property cannot be persisted}}
  // expected-note@+1 {{Mark it '@Transient'}} {{3-21=@Transient lazy var cache = 1}}
  lazy var cache = 1

  // swift-format-ignore: OneVariableDeclarationPerLine
  // expected-error@+1:3 {{declare each persisted property on its own}}
  var width = 1, height = 2

  init() {}
}

@Model final class Warned {
  var name: String {
    // expected-warning@+1:5 {{'didSet' never runs on a persisted property}}
    didSet { print(name) }
  }

  // expected-warning@+1:3 {{this initialiser does not set 'name', which has no default value}}
  init() {}
}
