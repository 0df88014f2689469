import SwiftData
import SwiftUI

@Model
final class Trip {
  init() {}
}

struct Misuses {
  // expected-error@+2:20 {{'@Query' gives an array of models, not 'Trip?'}}
  // expected-note@+1 {{Use '[Trip]'}} {{20-25=[Trip]}}
  @Query var trip: Trip?
}
