"use client";
import { Component, type ReactNode } from "react";
import { asError } from "./session.ts";

interface BoundaryProps {
  readonly children?: ReactNode;
  readonly fallback?: (error: Error) => ReactNode;
  readonly onError: (error: Error) => void;
}

/** Catches what its children throw as they render or run their effects. */
export class Boundary extends Component<BoundaryProps> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError = (thrown: unknown) => ({ error: asError(thrown) });

  override componentDidCatch(thrown: unknown): void {
    this.props.onError(asError(thrown));
  }

  override render(): ReactNode {
    const { error } = this.state;
    return error ? this.props.fallback?.(error) : this.props.children;
  }
}
