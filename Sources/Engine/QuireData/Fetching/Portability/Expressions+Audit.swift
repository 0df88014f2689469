/// A node of a predicate's expression tree that one of the audit's rules concerns.
protocol Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject
}

extension PredicateExpressions.Value: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    .other
  }
}

extension PredicateExpressions.Variable: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.subject(of: key)
  }
}

extension PredicateExpressions.KeyPath: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    let member: PredicateAudit.CollectionMember? =
      switch kind {
      case .collectionIsEmpty: .isEmpty
      case .collectionCount: .count
      case .collectionFirst, .bidirectionalCollectionLast: .firstOrLast
      default: nil
      }
    return audit.member(keyPath, kind: member, of: audit.visit(root))
  }
}

extension PredicateExpressions.ForcedUnwrap: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.note(.forcedUnwrap)
    return audit.visit(inner)
  }
}

extension PredicateExpressions.OptionalFlatMap: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.visit(transform, with: variable.key, as: audit.visit(wrapped))
  }
}

extension PredicateExpressions.NilCoalesce: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    defer { audit.visit(rhs) }
    return audit.visit(lhs)
  }
}

extension PredicateExpressions.Equal: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.compare(lhs, rhs, isEquality: true)
    return .other
  }
}

extension PredicateExpressions.NotEqual: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.compare(lhs, rhs, isEquality: false)
    return .other
  }
}

extension PredicateExpressions.Comparison: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.compare(lhs, rhs, isEquality: nil)
    return .other
  }
}

extension PredicateExpressions.SequenceContains: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.search(sequence, for: element)
    return .other
  }
}

extension PredicateExpressions.SequenceContainsWhere: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.search(sequence, by: test, of: variable.key)
    return .other
  }
}

extension PredicateExpressions.SequenceAllSatisfy: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.search(sequence, by: test, of: variable.key)
    return .other
  }
}

extension PredicateExpressions.Filter: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    audit.search(sequence, by: filter, of: variable.key, isFilter: true)
  }
}

extension PredicateExpressions._Evaluation: Audited {
  func subject(in audit: PredicateAudit) -> PredicateAudit.Subject {
    let argument: PredicateAudit.Subject = audit.visit(input)
    guard let (body, variable) = try? callee(PredicateBindings()) else { return .other }
    return audit.visit(body, with: variable.key, as: argument)
  }
}
