"""Price a table and its terms as amounts of money that sum exactly."""
