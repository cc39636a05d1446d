"""Folds by work, metrics, and calibration."""
