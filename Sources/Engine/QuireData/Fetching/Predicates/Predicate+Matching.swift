extension Predicate {
  /// As in SQL, what fails a `!` or an `as!` does not match.
  func matches(_ input: repeat each Input) throws -> Bool {
    do {
      return try evaluate(repeat each input)
    } catch let error as PredicateError
      where error == .forceUnwrapFailure || error == .forceCastFailure
    {
      return false
    }
  }
}
