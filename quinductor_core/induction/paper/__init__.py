"""The method of Kalpakchi and Boye, sections 3.3 and 3.4."""
