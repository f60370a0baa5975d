"""An unknown name gets a measure as its suggestion only if it cannot be another quantity."""

from support import CliTest

MEANT = {"pbtd": "rtd", "PBTD": "rtd", "td_max": "td",
         "VCdim": "vc", "vc_dimension": "vc", "mad": "max_avg_degree", "nctd_plus": "pnctd",
         "Littlestone": "ldim", "RTD": "rtd", "tdmin": "td_min", "ntcd": "nctd", "sphh": "sph",
         "eludor": "eluder", "lader": "ladder", "ladde": "ladder", "dual_hely": "dual_helly"}
OTHER_QUANTITIES = ["ptd", "btd", "ndim", "gdim", "rtd_min", "dual_ldim", "lc_pmq", "pladder",
                    "min_avg_degree", "density"]


class Suggestions(CliTest):
    def messages(self, name: str) -> list[str]:
        family = ("--family", "singletons", "-n", 3)
        return [self.dimsat(*words, code=2).stderr for words in [
            ("compute", *family, "--measure", name), ("ask", *family, name, "--at-least", 1),
            ("verify", *family, "--claim", f"{name} = 1")]]

    def test_other_names_and_slips_lead_to_their_measure(self) -> None:
        for name, meant in MEANT.items():
            for message in self.messages(name):
                self.assertIn(f'did you mean "{meant}"', message)

    def test_another_quantity_leads_to_no_measure(self) -> None:
        for name in OTHER_QUANTITIES:
            for message in self.messages(name):
                self.assertNotIn("did you mean", message)
