// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

// Names that Foundation re-exports on Apple platforms alone.

/// Runs `body`. Linux has no autoreleased objects to drain.
public func autoreleasepool<Result, Failure>(invoking body: () throws(Failure) -> Result)
  throws(Failure) -> Result
{
  try body()
}

/// Seconds since the start of 2001.
public typealias CFAbsoluteTime = TimeInterval

/// The current time.
public func CFAbsoluteTimeGetCurrent() -> CFAbsoluteTime { Date.timeIntervalSinceReferenceDate }

/// Nanoseconds in a second.
public let NSEC_PER_SEC: UInt64 = 1_000_000_000

/// Nanoseconds in a millisecond.
public let NSEC_PER_MSEC: UInt64 = 1_000_000
