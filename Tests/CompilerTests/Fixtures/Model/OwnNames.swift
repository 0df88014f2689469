import SwiftUI

// Combine's names stay free, so that a model of another module can have one without ambiguity.
// expected-error@+1 {{cannot find type 'Publisher' in scope}}
typealias Taken = Publisher

final class Shelf: ObservableObject {
  @Published var title = ""
}
