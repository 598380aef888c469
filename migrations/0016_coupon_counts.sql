-- A coupon counts its codes as it is read.
ALTER TABLE "coupon" DROP COLUMN "issued", DROP COLUMN "redeemed";
