// Names that Foundation re-exports on Apple platforms alone.
// swift-format-ignore-file: AlwaysUseLowerCamelCase

import Foundation

@_exported import typealias CoreFoundation.CFAbsoluteTime
@_exported import func CoreFoundation.CFAbsoluteTimeGetCurrent

/// Runs `body`. Linux has no autoreleased objects to drain.
public func autoreleasepool<Result, Failure>(invoking body: () throws(Failure) -> Result)
  throws(Failure) -> Result
{
  try body()
}

/// Nanoseconds in a second.
public let NSEC_PER_SEC: UInt64 = 1_000_000_000

/// Nanoseconds in a millisecond.
public let NSEC_PER_MSEC: UInt64 = 1_000_000

/// The older names of the zero values.
public let (CGPointZero, CGSizeZero, CGRectZero): (CGPoint, CGSize, CGRect) = (.zero, .zero, .zero)
